"""The dialogs and the parts that screens of any kind can use."""
