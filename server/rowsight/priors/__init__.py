"""What inference knows besides the learned scores. Training pages are fitted too well to teach any of it."""
