def hold(page, key, repeats):
    """Press a key and let it repeat. It stays down."""
    for _ in range(1 + repeats):
        page.keyboard.down(key)


class Composer:
    """A keyboard that shows its text as a draft before it commits it, as Android's do."""

    def __init__(self, page):
        self.session = page.context.new_cdp_session(page)

    def draft(self, text):
        caret = {"selectionStart": len(text), "selectionEnd": len(text)}
        self.session.send("Input.imeSetComposition", {"text": text, **caret})

    def commit(self, text):
        self.session.send("Input.insertText", {"text": text})

    def type(self, *words):
        for word in words:
            for length in range(len(word)):
                self.draft(word[: length + 1])
            self.commit(word)
