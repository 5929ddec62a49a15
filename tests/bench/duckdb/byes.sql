-- As plain.sql, where `b` may be `bye`, which is a win for 14 tp.
WITH games AS (
  SELECT a, b, coalesce("a.vp" - "b.vp", 0) AS gap, objective
  FROM read_csv(getenv('GAMES'), header = true, auto_detect = false, columns = {
    'round': 'INTEGER', 'a': 'VARCHAR', 'b': 'VARCHAR',
    'a.vp': 'INTEGER', 'b.vp': 'INTEGER', 'objective': 'VARCHAR'})
), scored AS (
  SELECT *, swing(gap, objective) + 4 * (b = 'bye')::INTEGER AS swing FROM games
), sides AS (
  SELECT CASE side WHEN 1 THEN a ELSE b END AS name, side, gap, swing
  FROM scored, (VALUES (1), (-1)) AS t(side)
)
SELECT name, sum(10 + side * swing) AS tp, sum(side * gap) AS vp_diff,
       sum((side * swing > 0)::INTEGER) AS wins
FROM sides GROUP BY name HAVING name <> 'bye' ORDER BY tp DESC, vp_diff DESC, wins DESC, name;
