"""What commands read and write: files, the standard streams and the progress bar."""
