"""The bundled games, their variants, and the libraries that `use` brings in."""
