"""As a document scanner does: find the maze's four corners, and crop and straighten the picture by them."""
