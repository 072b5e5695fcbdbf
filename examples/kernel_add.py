"""The classic operator class: float16 addition on 8 cores, through double-buffered queues."""

import numpy as np

import regsim as rs

BUFFERS = 2


class KernelAdd:
    def Init(self, x, y, z, length, tile):
        self.T, self.tile, self.tiles = x.dtype, tile, length // tile
        self.x_gm, self.y_gm, self.z_gm = (rs.GlobalTensor(self.T) for _ in range(3))
        for tensor, pointer in ((self.x_gm, x), (self.y_gm, y), (self.z_gm, z)):
            tensor.SetGlobalBuffer(pointer + length * rs.GetBlockIdx(), length)
        self.pipe = rs.TPipe()
        self.x_in, self.y_in = rs.TQue(rs.TPosition.VECIN, BUFFERS), rs.TQue(rs.TPosition.VECIN, BUFFERS)
        self.z_out = rs.TQue(rs.TPosition.VECOUT, BUFFERS)
        for queue in (self.x_in, self.y_in, self.z_out):
            self.pipe.InitBuffer(queue, BUFFERS, tile * rs.sizeof(self.T))

    def Process(self):
        for index in range(self.tiles):
            self.CopyIn(index)
            self.Compute()
            self.CopyOut(index)

    def CopyIn(self, index):
        for queue, source in ((self.x_in, self.x_gm), (self.y_in, self.y_gm)):
            tile = queue.AllocTensor(self.T)
            rs.DataCopy(tile, source[index * self.tile], self.tile)
            queue.EnQue(tile)

    def Compute(self):
        x, y, z = self.x_in.DeQue(self.T), self.y_in.DeQue(self.T), self.z_out.AllocTensor(self.T)
        rs.Add(z, x, y, self.tile)
        self.z_out.EnQue(z)
        self.x_in.FreeTensor(x)
        self.y_in.FreeTensor(y)

    def CopyOut(self, index):
        z = self.z_out.DeQue(self.T)
        rs.DataCopy(self.z_gm[index * self.tile], z, self.tile)
        self.z_out.FreeTensor(z)


@rs.kernel
def add_custom(x, y, z, length: rs.uint32_t, tile: rs.uint32_t):
    op = KernelAdd()
    op.Init(x, y, z, length, tile)
    op.Process()


if __name__ == "__main__":
    x, y = np.random.default_rng(0).uniform(-100, 100, (2, 8, 32768)).astype(np.float16)
    z = np.zeros_like(x)
    add_custom[8](x, y, z, 32768, 4096)
    assert z.tobytes() == (x + y).tobytes()
    print(f"{z.size:,} float16 sums on 8 cores match NumPy bit for bit.")
