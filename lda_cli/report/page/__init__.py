"""The self-contained pages: report.html, and that of `lda compare`."""
