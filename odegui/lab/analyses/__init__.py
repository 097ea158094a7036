"""The extra solving behind the views, with one file for each analysis."""
