#nullable enable
using System;
using static Merels.Interop;
using static Merels.NativeMethods;

namespace Merels
{
    /// <summary>Points and boards, for drawing.</summary>
    public static unsafe class Geometry
    {
        /// <summary>Its name, such as "d6".</summary>
        public static string Name(this Point point) => Read(merels_point_name((byte)point));

        public static Point ParsePoint(string text)
        {
            using var utf8 = new Utf8(text);
            byte point;
            Check(merels_point_parse(utf8, &point));
            return (Point)point;
        }

        /// <summary>Where to draw it, on a grid from a7 at (0, 0) to g1 at (6, 6).</summary>
        public static (int X, int Y) Coordinates(this Point point)
        {
            int x, y;
            Check(merels_point_coordinates((byte)point, &x, &y));
            return (x, y);
        }

        /// <summary>The point at a cell of that grid, or Point.None.</summary>
        public static Point PointAt(int x, int y)
        {
            byte point;
            return Succeeds(merels_point_at(x, y, &point), MERELS_NOT_FOUND) ? (Point)point : Point.None;
        }

        /// <summary>Its points, in reading order.</summary>
        public static Point[] Points(this Board board) =>
            List<Point>((points, capacity, count) => merels_board_points((int)board, (byte*)points, capacity, count));

        public static (Point A, Point B)[] Edges(this Board board) => Array.ConvertAll(
            List<merels_edge>((edges, capacity, count) => merels_board_edges((int)board, edges, capacity, count)),
            edge => ((Point)edge.a, (Point)edge.b));

        public static PointSet[] Lines(this Board board) => Array.ConvertAll(
            List<uint>((lines, capacity, count) => merels_board_lines((int)board, lines, capacity, count)),
            line => new PointSet(line));

        public static PointSet Neighbours(this Board board, Point point)
        {
            uint points;
            Check(merels_board_neighbours((int)board, (byte)point, &points));
            return new PointSet(points);
        }
    }
}
