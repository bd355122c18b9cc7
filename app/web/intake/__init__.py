"""What a form sends: text, files and pictures, and how they join what its box already holds."""

from app.web.intake.text import read_in_turn, sent_fields, sent_text, text_to_keep

__all__ = ["read_in_turn", "sent_fields", "sent_text", "text_to_keep"]
