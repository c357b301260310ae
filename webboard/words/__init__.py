"""Words are message keys with parameters, put into each viewer's language at the last moment."""
