"""Cost and results on Debian source packages."""
