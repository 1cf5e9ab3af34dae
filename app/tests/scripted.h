/* Pages that a user works with the mouse and the keys. NAME.input has one act on each line:
   `click SELECTOR`, `type TEXT`, `key NAME`, or `down`, `move` or `up` and `X Y`.
   app/tests/peers/scripted.mjs does the same in Chromium. */
#pragma once

/* Tests each NAME.html of the folder, or those that match `pattern` if that is not NULL: on the
   virtual clock it must log NAME.out, with no warning and no error. Returns the exit status. */
int scripted_run_all(const char *folder, const char *pattern);
