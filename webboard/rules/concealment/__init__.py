"""Units under a "?" or a Cloaking counter, and hidden ones (A12, E1.3)."""
