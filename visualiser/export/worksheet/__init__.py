"""Exercise sheets and their solutions."""
