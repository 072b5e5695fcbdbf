#error This folder is for another chip.
