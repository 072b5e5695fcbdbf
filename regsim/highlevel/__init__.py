"""The vendor's high-level vector calls, made of MemBase instructions."""

from regsim.exports import export_imported
from regsim.highlevel.activations import *
from regsim.highlevel.filling import *
from regsim.highlevel.reductions import *
from regsim.highlevel.softmax import *
from regsim.highlevel.softmax_shapes import *
from regsim.highlevel.sorting import *

export_imported(globals())
