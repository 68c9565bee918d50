"""Making columns of the lines, whether they were written as columns, as rows or as one line."""
