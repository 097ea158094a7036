"""The endings of the files that hold tables."""

TEXT_ENDINGS = (".csv", ".tsv", ".txt", ".dat")
WORKBOOK_ENDINGS = (".xlsx", ".xls", ".ods", ".numbers", ".zip")
"""They cannot be read, and are known only so that the refusal can say what to do."""
