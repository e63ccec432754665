"""What the analysis gives back, and how it shows as tables and plots."""
