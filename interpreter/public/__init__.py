"""The public Python names of nightdsl."""
