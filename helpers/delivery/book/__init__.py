"""The course as a book: pages to read and PDFs, made from the notebooks by pandoc and Typst."""
