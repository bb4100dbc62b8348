"""What every other folder builds on: problems and their wording, options, and the reading of files."""
