//! The README and the pages of the manual, so that their examples are compiled and run as doctests.
