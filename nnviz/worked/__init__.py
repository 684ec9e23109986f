"""What every by-hand lesson shares: the sheet, its notation, marking, worksheets and downloads."""
