"""Finding faults."""
