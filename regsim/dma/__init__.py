"""Data movement."""

from regsim.dma import spilling
from regsim.dma.atomics import *
from regsim.dma.copies import *
from regsim.dma.l0c import *
from regsim.dma.loop_mode import *
from regsim.dma.nddma import *
from regsim.dma.padded import *
from regsim.dma.params import *
from regsim.exports import export_imported

export_imported(globals())
