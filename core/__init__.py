"""The statistics, the reading of input and the writing of answers. Knows no front end."""
