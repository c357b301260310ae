"""The rules, a part to each subject. Each module signs up in its `RULES`."""
