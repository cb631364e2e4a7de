import { type EdgeLabel, Graph, type GraphLabel, layout } from "@dagrejs/dagre";
import {
  BaseEdge,
  Background,
  Controls,
  type Edge,
  type EdgeProps,
  Handle,
  type Node,
  type NodeProps,
  Position,
  ReactFlow,
  MiniMap,
  useReactFlow,
} from "@xyflow/react";
import "@xyflow/react/dist/base.css";
import { useEffect, useMemo } from "react";
import type { Cardinality } from "../api/schemas";

export interface Box {
  id: string;
  title: string;
  note?: string;
  look?: string;
}

export interface Line {
  id: string;
  from: string;
  to: string;
  label: string;
  look: string;
  cardinality?: Cardinality;
}

interface Point {
  x: number;
  y: number;
}

type BoxNode = Node<{ box: Box; pick: () => void }>;
type LineEdge = Edge<{ line: Line; points: Point[] }>;

/** From this many boxes on, they are drawn closer together. */
const crowd = 16;

const ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;

function widthOf({ title, note = "" }: Box): number {
  ruler.font = `bold 14px ${getComputedStyle(document.body).fontFamily}`;
  return Math.min(
    280,
    28 + Math.ceil(Math.max(ruler.measureText(title).width, 0.75 * ruler.measureText(note).width)),
  );
}

function BoxView({ data: { box, pick } }: NodeProps<BoxNode>) {
  return (
    <>
      <Handle type="target" position={Position.Left} />
      <button type="button" className={`box ${box.look ?? ""}`} title={box.title} onClick={pick}>
        <strong>{box.title}</strong>
        {box.note && <small>{box.note}</small>}
      </button>
      <Handle type="source" position={Position.Right} />
    </>
  );
}

/** Level at each point, so that the marks at its ends lie straight. */
function pathThrough(points: Point[]): string {
  return points
    .map(({ x, y }, index) => {
      const before = points[index - 1];
      const middle = before && (before.x + x) / 2;
      return before ? `C${middle},${before.y} ${middle},${y} ${x},${y}` : `M${x},${y}`;
    })
    .join(" ");
}

/** A crow's foot for many, and a stroke for one. `way` points away from the box. */
function markAt({ x, y }: Point, way: number, end?: string): string {
  if (end === undefined) return "";
  return end === "many"
    ? `M${x},${y - 5} l${10 * way},5 l${-10 * way},5`
    : `M${x + 7 * way},${y - 5} v10`;
}

function LineView({ data }: EdgeProps<LineEdge>) {
  const first = data?.points[0];
  const last = data?.points.at(-1);
  if (!data || !first || !last) return null;
  const [fromEnd, toEnd] = data.line.cardinality?.split("_") ?? [];
  const way = last.x >= first.x ? 1 : -1;
  const isLoop = data.line.from === data.line.to;
  const path = isLoop
    ? `M${first.x},${first.y} C${first.x + 44},${first.y - 6} ${last.x + 44},${last.y + 6} ${last.x},${last.y}`
    : pathThrough(data.points);
  return (
    <>
      <title>{data.line.label}</title>
      <BaseEdge path={path} interactionWidth={14} />
      <path
        className="mark"
        d={markAt(first, way, fromEnd) + markAt(last, isLoop ? 1 : -way, toEnd)}
      />
    </>
  );
}

type Placed = Point & { width: number; height: number };
type Layout = Graph<GraphLabel, Placed, EdgeLabel>;

/** Lines meet a box at different heights, so that their marks stay apart. */
function routeOf(graph: Layout, line: Line): Point[] {
  const [from, to] = [graph.node(line.from), graph.node(line.to)];
  if (from === to)
    return [-12, 12].map((shift) => ({ x: from.x + from.width / 2, y: from.y + shift }));
  const bends: Point[] = graph.edge(line.from, line.to, line.id).points?.slice(1, -1) ?? [];
  const endAt = (box: Placed, next: Point = box) => ({
    x: box.x + (Math.sign(next.x - box.x) * box.width) / 2,
    y: box.y + (box.height / 2 - 7) * Math.tanh((next.y - box.y) / 70),
  });
  return [endAt(from, bends[0]), ...bends, endAt(to, bends.at(-1))];
}

function layOut(boxes: Box[], lines: Line[]): Layout {
  const graph = new Graph<GraphLabel, Placed, EdgeLabel>({ multigraph: true });
  const isCrowded = boxes.length >= crowd;
  graph.setGraph({
    rankdir: "LR",
    nodesep: isCrowded ? 6 : 16,
    edgesep: isCrowded ? 2 : 8,
    ranksep: isCrowded ? 64 : 96,
  });
  for (const box of boxes)
    graph.setNode(box.id, {
      x: 0,
      y: 0,
      width: widthOf(box),
      height: isCrowded && !box.note ? 26 : 46,
    });
  for (const line of lines.filter(({ from, to }) => from !== to))
    graph.setEdge(line.from, line.to, {}, line.id);
  layout(graph);
  return graph;
}

const nodeTypes = { box: BoxView };
const edgeTypes = { line: LineView };
const whole = { maxZoom: 1.1, padding: 0.06 };
/** Names must be legible at first sight, even if that shows only a part. */
const legible = { ...whole, minZoom: 0.68 };

function FollowFocus({ node }: { node?: BoxNode }) {
  const flow = useReactFlow();
  const [x, y] = node ? [node.position.x + (node.width ?? 0) / 2, node.position.y] : [];
  useEffect(() => {
    if (x !== undefined && y !== undefined)
      void flow.setCenter(x, y, { zoom: Math.max(flow.getZoom(), 0.8), duration: 250 });
  }, [flow, x, y]);
  return null;
}

interface Props {
  boxes: Box[];
  lines: Line[];
  onBox: (id: string) => void;
  onLine: (id: string) => void;
}

export function Diagram({ boxes, lines, onBox, onLine }: Props) {
  const shape = JSON.stringify([
    boxes.map((box) => [box.id, widthOf(box)]),
    lines.map((line) => [line.id, line.from, line.to]),
  ]);
  // eslint-disable-next-line hooks/exhaustive-deps -- Only a new shape needs a new layout.
  const graph = useMemo(() => layOut(boxes, lines), [shape]);
  const nodes: BoxNode[] = boxes.map((box) => {
    const { x, y, width, height } = graph.node(box.id);
    return {
      id: box.id,
      type: "box",
      position: { x: x - width / 2, y: y - height / 2 },
      width,
      height,
      measured: { width, height },
      data: { box, pick: () => onBox(box.id) },
    };
  });
  const edges: LineEdge[] = lines.map((line) => ({
    id: line.id,
    type: "line",
    source: line.from,
    target: line.to,
    className: line.look,
    ariaLabel: line.label,
    data: { line, points: routeOf(graph, line) },
  }));
  return (
    <div
      className="diagram"
      onKeyDown={({ key, target }) => {
        const id = (target as Element).closest(".react-flow__edge")?.getAttribute("data-id");
        if (id && key === "Enter") onLine(id);
      }}
    >
      <ReactFlow
        key={shape}
        nodes={nodes}
        edges={edges}
        nodeTypes={nodeTypes}
        edgeTypes={edgeTypes}
        fitView
        fitViewOptions={legible}
        minZoom={0.1}
        nodesDraggable={false}
        nodesConnectable={false}
        nodesFocusable={false}
        onEdgeClick={(_event, edge) => onLine(edge.id)}
      >
        <Background gap={20} />
        <Controls showInteractive={false} fitViewOptions={whole} />
        {boxes.length >= crowd && (
          <>
            <MiniMap pannable zoomable style={{ width: 130, height: 100 }} />
            <FollowFocus node={nodes.find(({ data }) => data.box.look === "focus")} />
          </>
        )}
      </ReactFlow>
    </div>
  );
}
