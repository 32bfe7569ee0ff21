"""What a harness takes from a repository when it starts in a folder."""
