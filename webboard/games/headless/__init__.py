"""Games without a server: files of orders, and self-play."""
