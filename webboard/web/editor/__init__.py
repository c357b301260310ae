"""The editor. A draft is a scenario file as plain data; the page holds it, and these routes change and check it."""
