"""What commands are given: shared flags, folders of games, and files that they may write."""
