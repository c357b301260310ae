"""From a scenario to its first Player Turn."""
