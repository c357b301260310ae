"""The Flask app: routes, socket handlers and panels."""
