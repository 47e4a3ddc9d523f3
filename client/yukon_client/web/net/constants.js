// Written by scripts/export_web.py from the Python models. Do not edit.

export const PROTOCOL = 1;
export const TRY_AGAIN = 1013;
export const TAKEN_OVER = 4001;
export const REMOVED = 4002;
export const FIRST_FINAL_CLOSE = 4000;
export const LAST_FINAL_CLOSE = 4099;
