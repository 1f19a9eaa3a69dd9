"""The network in torch, and its encoders."""
