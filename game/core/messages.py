"""Text for people to read. It is written here in English, and translated only where it is shown."""


class Message:
    """A template and its values, kept apart so that the template can be translated.

    A value may itself be a Message, such as the place in a file that an error is about.
    """

    def __init__(self, template: str, **values: object) -> None:
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return self.template.format(**self.values)

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"


def N_(text: str) -> str:
    """Mark a text for the translators without translating it yet. The name is gettext's convention."""
    return text
