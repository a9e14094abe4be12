"""What is legal, who won, and how it is written down. Nothing else decides these."""
