"""From what the model says about each sentence to what the document says."""
