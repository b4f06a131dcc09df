"""What the commands can do, as functions. `nightdsl` gives them their public names."""
