"""The workbench: a workspace of texts and corrections, and the routes that its page calls."""
