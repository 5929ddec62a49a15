-- As plain.sql, with a table for each `group`, which is printed last.
WITH games AS (
  SELECT "group", a, b, "a.vp" - "b.vp" AS gap, objective
  FROM read_csv(getenv('GAMES'), header = true, auto_detect = false, columns = {
    'round': 'INTEGER', 'group': 'VARCHAR', 'a': 'VARCHAR', 'b': 'VARCHAR',
    'a.vp': 'INTEGER', 'b.vp': 'INTEGER', 'objective': 'VARCHAR'})
), scored AS (
  SELECT *, swing(gap, objective) AS swing FROM games
), sides AS (
  SELECT "group", CASE side WHEN 1 THEN a ELSE b END AS name, side, gap, swing
  FROM scored, (VALUES (1), (-1)) AS t(side)
)
SELECT name, sum(10 + side * swing) AS tp, sum(side * gap) AS vp_diff,
       sum((side * swing > 0)::INTEGER) AS wins, "group"
FROM sides GROUP BY "group", name
ORDER BY "group"[7:]::INTEGER, tp DESC, vp_diff DESC, wins DESC, name;
