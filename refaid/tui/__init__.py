"""The screens, drawn with Textual."""

import os

# A change of layout takes two frames, and at Textual's usual 60 a second the wait between them is felt on every line.
# Nothing here is animated, so more frames cost nothing. Textual reads this as it is imported.
os.environ.setdefault("TEXTUAL_FPS", "240")
