"""Everything that people see: the commands, the tables and the reports. Only this prints."""
