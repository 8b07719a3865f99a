"""The colours and the drawings that the window, pages, exported pictures and paper share."""
