"""Running games. A checked game enters, is lowered to the core, and is played as a `State`."""
