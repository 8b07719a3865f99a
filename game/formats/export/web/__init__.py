"""The web page that plays a maze. Its script, style and sprites are in `assets/page`."""
