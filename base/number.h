// Decimal numbers in text, correctly rounded and the same under every locale.
#ifndef CB_BASE_NUMBER_H
#define CB_BASE_NUMBER_H

// Reads the number that starts exactly at `text`, a string, and returns where it ends, or NULL if
// none starts there. Takes "12", "+1.", "-.5", "1e-3", Fortran's "1.5D+02" and a typeset minus
// sign, but not "nan", "inf" or hexadecimal. A number too large for a double gives infinity, so
// check.
const char *cb_number_read(const char *text, double *value);

// The same, with `mark` in place of the decimal point.
const char *cb_number_read_marked(const char *text, char mark, double *value);

#endif
