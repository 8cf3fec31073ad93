"""What a header says about its column, judged from the words alone."""
