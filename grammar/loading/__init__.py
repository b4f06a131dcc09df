"""A game's name or path enters, and a `Rulebook` leaves: its declarations, all in one list.

Libraries, spreadsheets and variants have been brought in by then. `files.Disk` is the only part of
the front end that reads the disk, and a `Bundle` of texts can stand in for it.
"""
