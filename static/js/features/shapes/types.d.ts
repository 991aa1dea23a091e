/** As py/mazesolver/shapes/mesh.py writes it. */
interface Mesh
  extends Record<"rows" | "cols" | "size" | "reach", number>,
    Record<"extent" | "middle", [number, number]> {
  axes: string[];
  row_starts: Uint32Array;
  x: Float32Array;
  y: Float32Array;
  rotation: Float32Array | null;
  kind: Uint16Array;
  kinds: { first_side: Uint32Array; track: Float32Array };
  sides: Record<"corner" | "radius" | "gate", Float32Array> & Record<"step" | "owner" | "bit", Int32Array>;
}
