-- As plain.sql, with both scores in the column `vp`.
WITH games AS (
  SELECT a, b, split_part(vp, '-', 1)::INTEGER - split_part(vp, '-', 2)::INTEGER AS gap, objective
  FROM read_csv(getenv('GAMES'), header = true, auto_detect = false, columns = {
    'round': 'INTEGER', 'a': 'VARCHAR', 'b': 'VARCHAR',
    'vp': 'VARCHAR', 'objective': 'VARCHAR'})
), scored AS (
  SELECT *, swing(gap, objective) AS swing FROM games
), sides AS (
  SELECT CASE side WHEN 1 THEN a ELSE b END AS name, side, gap, swing
  FROM scored, (VALUES (1), (-1)) AS t(side)
)
SELECT name, sum(10 + side * swing) AS tp, sum(side * gap) AS vp_diff,
       sum((side * swing > 0)::INTEGER) AS wins
FROM sides GROUP BY name ORDER BY tp DESC, vp_diff DESC, wins DESC, name;
