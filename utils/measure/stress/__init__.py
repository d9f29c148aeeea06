"""Random and oversized inputs."""
