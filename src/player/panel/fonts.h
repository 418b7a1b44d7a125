// The panel's fonts: DejaVu, and behind it the system's fonts for what that lacks. A whole Japanese font
// would make a texture of many megabytes, so beyond Latin, Greek and Cyrillic they hold only the letters that
// have shown.
#pragma once

// Its letters are there after the next fonts_update().
void fonts_note(const char *text);

// Between passes: loads the fonts again if they have another height, or lack a letter.
void fonts_update(float pixels);
