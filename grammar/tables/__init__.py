"""Tables as rows of cells: read from a spreadsheet, or changed by a variant.

    workbooks    one tab of an .xlsx or .ods file, as CSV text, by way of `workbook_process`
    csv_reader   text to cells, under their headings
    mentions     what the rules say, which decides what a sheet's columns are for
    headings     the columns of names, quantities and text
    card_rows    which rows are cards, and what each is called
    columns      which columns are values and which only text
    spelling     a spreadsheet's ways of writing a value
    sheets       all of that, for a whole game
    row_changes  a variant's changes

What a cell's value means is for the checker to say.
"""
