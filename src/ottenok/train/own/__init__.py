"""Training on a user's own data."""
